"""Another table joins the open one: under it, in its place, or as its later state."""
