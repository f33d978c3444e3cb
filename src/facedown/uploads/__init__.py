"""Lists that players upload, such as a bestiary, and who may read them."""
