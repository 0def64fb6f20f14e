"""Getting a fight ready: drafts, starters, the schema, importers and simulation."""
