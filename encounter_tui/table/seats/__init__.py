"""Who may sit at a game from elsewhere. Every kind of server shares these seats, codes and limits on guessing."""
