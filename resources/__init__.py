"""The examples, the icon and the vocabulary, installed as `bayesrank_gui.resources`."""
