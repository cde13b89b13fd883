export function createScene() {
  throw new Error("The maze is not drawn yet.");
}
