"""Why a program answers as it does: its causes of failure, its dialect, a comparison."""
