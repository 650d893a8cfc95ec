"""Code that only serves model files of format 1, and never trains."""
