"""From weighted terms to a score for each cell of the timeline."""
