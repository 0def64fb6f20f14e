"""What everything else is made of: records, refusals, limits and patches."""
