"""What all HTTP routes share: reading requests, the caller's language and error replies."""
