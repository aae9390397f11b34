"""What every other part needs: errors, files, JSON, YAML and text."""
