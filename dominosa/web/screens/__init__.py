"""A module for each screen. Workers import them too, so they do no work as they load."""
