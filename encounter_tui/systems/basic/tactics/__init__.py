"""Plain tactics. They weigh each deed by its exact odds, and know no spell by name."""
