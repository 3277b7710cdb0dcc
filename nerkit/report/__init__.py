"""Results as tables and pages, and the run that produces them."""
