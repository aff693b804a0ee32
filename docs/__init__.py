"""The manual, installed as `bayesrank_gui.docs` so that Help can show it."""
