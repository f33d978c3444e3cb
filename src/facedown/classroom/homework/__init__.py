"""Bot homework: uploads, their checks and grades, and the queue that runs them."""
