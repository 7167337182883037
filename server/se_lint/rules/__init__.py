"""The rules, one file each. `table` lists them."""
