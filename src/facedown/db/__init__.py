"""The database: its schema and migrations, connections, transactions and the event bus."""
