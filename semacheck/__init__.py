"""A semantic checker for OpenCL C on AMD GPUs."""

import os

__version__ = "0.1.0"

FOLDER = os.path.dirname(os.path.abspath(__file__))
