"""Every deadline: the value that counts it down, the rows that hold one, and what is due."""
