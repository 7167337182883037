"""The Python API, which `se_lint` exports."""
