"""The commands: parse, call the library, print. No other package prints or exits."""
