"""Pascal: how it is read, how its steps are called, and running it with the built-in compiler."""
