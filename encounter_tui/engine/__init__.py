"""What every game shares: state, commands, steps, turns, zones and views. Nothing here does I/O."""
