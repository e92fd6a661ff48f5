"""Reading a class list as it is really saved or pasted. `names.read_class_list` is the way in."""
