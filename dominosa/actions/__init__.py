"""What a user asks for, for any kind of puzzle. Both front ends, and the Python API, call these.

An action takes values and returns values. It never prints or exits, opens no path that it was not
given, and names no flag. A long one takes a time limit, and tells a `Listener` how it goes.
"""
