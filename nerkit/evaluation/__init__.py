"""Scoring predictions against gold mentions, and explaining the errors."""
