"""Reading a class list as it is really saved or pasted: `tables` gives the cells, `names` the students."""
