"""Drawing that the screen and the PDF share."""
