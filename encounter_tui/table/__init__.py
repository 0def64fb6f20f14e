"""The one door for every live front end."""
