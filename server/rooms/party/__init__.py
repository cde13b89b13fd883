"""Party rules: rounds, the podium, the ballot, bots, sitting out and dropping out."""
