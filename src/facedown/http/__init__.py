"""What all routes share: request reading, schemas, dependencies, language and error replies."""
