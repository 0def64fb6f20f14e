"""A test or a struggle as an open action: its verdict, its questions, its odds and the price of reacting to it."""
