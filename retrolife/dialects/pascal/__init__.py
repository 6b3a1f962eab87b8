"""Pascal: how it is read, and running it under Free Pascal, with a Crt unit of ours."""
