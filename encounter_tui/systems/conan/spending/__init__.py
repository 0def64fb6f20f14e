"""What Momentum, Doom and Fortune buy."""
