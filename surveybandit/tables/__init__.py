"""The one way in and out for tables, and the values in their cells."""
