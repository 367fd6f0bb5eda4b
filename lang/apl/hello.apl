⎕←'Hello, world!'
