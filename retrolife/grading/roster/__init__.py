"""A class's work as it arrives: folders, zips and single files, sorted out by pupil. Nothing is run."""
