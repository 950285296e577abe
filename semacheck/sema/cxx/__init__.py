"""What C++ and HIP add to the rules of C."""
