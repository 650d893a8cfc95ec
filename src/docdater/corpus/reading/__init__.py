"""Tables, folders, zips and inventories, read as people save them."""
