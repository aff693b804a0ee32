"""What is left to settle once the columns have roles: spelling, codes, scale and direction."""
