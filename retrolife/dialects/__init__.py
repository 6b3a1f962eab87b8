"""The languages that pupils write in: how each is read, spelt and run. Nothing here knows a right answer."""
