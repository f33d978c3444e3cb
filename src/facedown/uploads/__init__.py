"""Lists that players upload as spreadsheets, and who may read them."""
