"""The rules of types. Each takes checked expressions, and gives a checked expression or a CompileError."""
