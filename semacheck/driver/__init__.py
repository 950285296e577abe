"""Options, and running files through the front end for one or many targets."""
