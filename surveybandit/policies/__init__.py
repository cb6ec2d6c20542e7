"""The rules, as the user names them."""
