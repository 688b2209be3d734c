"""What lies around the labs for a student or a teacher: lessons, the map, diagnosis, homework and presenting."""
