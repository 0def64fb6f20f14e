"""Sea fights: stations, sailing and the Marines."""
