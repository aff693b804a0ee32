"""Excel and OpenDocument workbooks.

python-calamine reads the values. It allocates every cell between the farthest two and a copy of
each repeated text, so a few kilobytes can ask for more memory than the machine has, and it knows
nothing of hidden rows or number formats. One pass of ours therefore extents each sheet first.
"""
