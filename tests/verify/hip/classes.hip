// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -x hip -fcuda-is-device -std=c++20 \
// RUN:   -fsyntax-only -verify -verify-ignore-unexpected=note %s
#include "attributes.h"

namespace shapes {
class Box {
  int hidden = 0;
public:
  int side;
  __device__ explicit Box(int side) : side(side) {}
  __device__ int area() const { return side * side; }
  __device__ void grow() { side++; }
  __device__ Box operator+(const Box &other) const { return Box(side + other.side); }
};
struct Cube : Box { using Box::Box; };
__device__ int measure(const Box &box) { return box.area(); }
} // namespace shapes
enum class Colour { red, green };

__device__ void use(const shapes::Box &fixed, shapes::Cube cube) {
  int total = measure(cube + fixed);
  total += cube.hidden;   // expected-error {{'hidden' is a private member of 'shapes::Box'}}
  total += cube.volume(); // expected-error {{no member named 'volume' in 'shapes::Cube'}}
  fixed.grow();           // expected-error {{but function is not marked const}}
  shapes::Box box = 3;    // expected-error {{no viable conversion from 'int' to 'shapes::Box'}}
  cube - fixed;           // expected-error {{invalid operands to binary expression}}
  int colour = Colour::red; // expected-error {{cannot initialize a variable of type 'int' with an rvalue of type 'Colour'}}
  int &alias = 3;         // expected-error {{cannot bind to a temporary}}
  float *f = &total;      // expected-error {{cannot initialize a variable of type 'float *'}}
  switch (total) { case 1: retrun total; } // expected-error {{did you mean 'return'}} expected-error {{should not return a value}}
  int values[] = {1, 2};
  for (auto &value : values) value++;
}
