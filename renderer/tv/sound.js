// Sound effects, made from oscillators and noise.

/**
 * One part of an effect. It slides from one pitch to another as it fades.
 * @typedef {object} Tone
 * @property {OscillatorType | "noise"} wave
 * @property {number} from in Hz; for noise, the pitch above which it is filtered out
 * @property {number} [to]
 * @property {number} ms
 * @property {number} volume 0.1 is a shot and 0.5 an explosion
 * @property {number} [afterMs]
 */

// A hundred players would otherwise make one long roar, and a great many audio nodes.
const LEAST_GAP_MS = 90;

export class Sound {
  constructor() {
    this.muted = false;
    /** @type {{audio: AudioContext, output: AudioNode, noise: AudioBuffer} | null} */
    this._rig = null;
    /** @type {WeakMap<Tone[], number>} */
    this._playedAt = new WeakMap();
  }

  /** Whether the browser has let sound start. */
  get started() {
    return this._rig !== null && this._rig.audio.state === "running";
  }

  /** Browsers allow sound only after a key or a click, so call this from one. */
  async start() {
    if (!window.AudioContext) return;
    if (!this._rig) {
      const audio = new AudioContext();
      const output = audio.createDynamicsCompressor();
      output.connect(audio.destination);
      const noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
      noise.getChannelData(0).forEach((_, at, samples) => (samples[at] = Math.random() * 2 - 1));
      this._rig = { audio, output, noise };
    }
    await this._rig.audio.resume();
  }

  /**
   * @param {Tone[]} effect Keep it in a constant: the same one is not played twice in quick succession.
   */
  play(effect) {
    const now = performance.now();
    if (this.muted || !this.started || now - (this._playedAt.get(effect) || 0) < LEAST_GAP_MS) return;
    this._playedAt.set(effect, now);
    effect.forEach((tone) => this._sound(tone));
  }

  /** @param {Tone} tone */
  _sound({ wave, from, to = from, ms, volume, afterMs = 0 }) {
    if (!this._rig) return;
    const { audio, output, noise } = this._rig;
    const start = audio.currentTime + afterMs / 1000;
    const end = start + ms / 1000;

    const source = wave === "noise" ? audio.createBufferSource() : audio.createOscillator();
    const pitched = source instanceof OscillatorNode ? source : audio.createBiquadFilter();
    if (source instanceof OscillatorNode) {
      source.type = /** @type {OscillatorType} */ (wave);
    } else {
      source.buffer = noise;
      source.connect(pitched);
    }
    pitched.frequency.setValueAtTime(from, start);
    pitched.frequency.exponentialRampToValueAtTime(to, end);

    const fade = audio.createGain();
    fade.gain.setValueAtTime(volume, start);
    fade.gain.exponentialRampToValueAtTime(0.001, end);
    pitched.connect(fade).connect(output);
    source.onended = () => fade.disconnect();
    source.start(start);
    source.stop(end);
  }
}

/**
 * A little tune.
 * @param {number[]} pitches in Hz
 * @param {number} beatMs
 * @returns {Tone[]}
 */
export function tune(pitches, beatMs) {
  return pitches.map((from, at) => ({ wave: "triangle", from, ms: beatMs * 3, volume: 0.25, afterMs: at * beatMs }));
}
