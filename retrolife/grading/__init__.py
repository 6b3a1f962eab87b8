"""From a class's work as it arrives to a grade sheet."""
