"""What the teacher and the students get: the report's folder, its pages and its tables."""
