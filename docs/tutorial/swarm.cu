// Many independent particle swarms minimise the Rosenbrock function, each from
// its own seed. All of it was written for the host; the kernel is new.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

constexpr int kDims = 3;
constexpr int kParticles = 12;
constexpr int kSteps = 300;
constexpr int kSwarms = 2048;
constexpr double kBound = 4.0;

// A point or a direction, which never holds a NaN or an infinity.
class Vec {
public:
  Vec() { std::fill(v_.begin(), v_.end(), 0.0); }

  Vec(const double *values, int count) {
    if (count != kDims)
      throw std::length_error("a Vec has " + std::to_string(kDims) + " values");
    for (int d = 0; d < kDims; ++d)
      if (!std::isfinite(values[d]))
        throw std::domain_error("a Vec must be finite");
    std::copy(values, values + count, v_.begin());
  }

  double operator[](int d) const {
    if (d < 0 || d >= kDims)
      throw std::out_of_range("no such dimension");
    return v_[d];
  }

  Vec operator+(const Vec &other) const {
    Vec sum;
    std::transform(v_.begin(), v_.end(), other.v_.begin(), sum.v_.begin(),
                   [](double a, double b) { return a + b; });
    return sum;
  }

  Vec operator*(double factor) const {
    Vec scaled = *this;
    for (double &x : scaled.v_)
      x *= factor;
    return scaled;
  }

  Vec operator-(const Vec &other) const { return *this + other * -1.0; }

  Vec clamped(double bound) const {
    Vec inside = *this;
    for (double &x : inside.v_)
      x = std::clamp(x, -bound, bound);
    return inside;
  }

private:
  std::array<double, kDims> v_;
};

// A small generator, so that a swarm depends on its seed alone.
class Random {
public:
  explicit Random(unsigned seed) : state_(seed * 2654435761u + 1) {}

  double between(double low, double high) {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    state_ ^= state_ << 5;
    return low + (high - low) * state_ / std::numeric_limits<unsigned>::max();
  }

  Vec point(double bound) {
    std::vector<double> values(kDims);
    std::generate(values.begin(), values.end(),
                  [&] { return between(-bound, bound); });
    return Vec(values.data(), values.size());
  }

private:
  unsigned state_;
};

double rosenbrock(const Vec &x) {
  std::vector<double> terms(kDims - 1);
  for (int d = 0; d + 1 < kDims; ++d)
    terms[d] = 100 * std::pow(x[d + 1] - x[d] * x[d], 2) + std::pow(1 - x[d], 2);
  return std::accumulate(terms.begin(), terms.end(), 0.0);
}

struct Particle {
  Vec position, velocity, best;
  double bestCost = std::numeric_limits<double>::infinity();
};

void remember(Particle &particle) {
  const double cost = rosenbrock(particle.position);
  if (cost < particle.bestCost) {
    particle.best = particle.position;
    particle.bestCost = cost;
  }
}

const Particle &leader(const std::vector<Particle> &swarm) {
  return *std::min_element(
      swarm.begin(), swarm.end(),
      [](const Particle &a, const Particle &b) { return a.bestCost < b.bestCost; });
}

// The best point that one swarm finds, and its cost.
std::pair<Vec, double> optimise(unsigned seed) {
  const std::vector<double> weights = {0.72, 1.49, 1.49};
  Random random(seed);
  std::vector<Particle> swarm(kParticles);
  for (Particle &particle : swarm) {
    particle.position = random.point(kBound);
    particle.velocity = random.point(1);
    remember(particle);
  }

  for (int step = 0; step < kSteps; ++step) {
    const Vec target = leader(swarm).best;
    for (Particle &particle : swarm) {
      const double own = weights[1] * random.between(0, 1);
      const double social = weights[2] * random.between(0, 1);
      particle.velocity = particle.velocity * weights[0] +
                          (particle.best - particle.position) * own +
                          (target - particle.position) * social;
      particle.position = (particle.position + particle.velocity).clamped(kBound);
      remember(particle);
    }
  }
  return std::make_pair(leader(swarm).best, leader(swarm).bestCost);
}

__global__ void optimiseAll(double *costs, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    costs[i] = optimise(i).second;
}

// Without a GPU, the host does the same work.
std::vector<double> costsOfAllSwarms() {
  std::vector<double> costs(kSwarms, NAN);
  double *onDevice = nullptr;
  if (cudaMalloc(&onDevice, kSwarms * sizeof(double)) != cudaSuccess) {
    for (int i = 0; i < kSwarms; ++i)
      costs[i] = optimise(i).second;
    return costs;
  }
  optimiseAll<<<1, kSwarms>>>(onDevice, kSwarms);
  if (cudaGetLastError() == cudaSuccess)
    cudaMemcpy(costs.data(), onDevice, kSwarms * sizeof(double), cudaMemcpyDeviceToHost);
  cudaFree(onDevice);
  return costs;
}

bool hostStillValidates() {
  try {
    const double values[] = {1, NAN, 3};
    Vec(values, 3)[0];
  } catch (const std::domain_error &) {
    return true;
  }
  return false;
}

int main() {
  const std::vector<double> costs = costsOfAllSwarms();
  const double lowest = *std::min_element(costs.begin(), costs.end());
  const bool allRan = std::all_of(costs.begin(), costs.end(),
                                  [](double cost) { return cost > 0 || cost == 0; });
  const bool ok = allRan && lowest < 1e-4 && hostStillValidates();
  std::printf("lowest cost %g\n%s\n", lowest, ok ? "PASS" : "FAIL");
  return !ok;
}
