// RUN: %check_cutidy %s %t --unfixed -- -std=c++17

__global__ void waiter(volatile int *flag, int *out) {
  while (*flag != 1) {}
  *out = 5;
}
__global__ void store(volatile int *where, int value) { *where = value; }
__global__ void copy(int *to, const int *from) { *to = *from; }

struct Buffers {
  int *flag, *out, *other;
  cudaStream_t a, b;
  Buffers() {
    cudaMalloc(&flag, sizeof(int));
    cudaMalloc(&out, sizeof(int));
    cudaMalloc(&other, sizeof(int));
    cudaMemset(flag, 0, sizeof(int));
    cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
  }
};

void through_data() {
  Buffers m;
  waiter<<<1, 1>>>(m.flag, m.out);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'waiter'
  // CHECK: note: split the kernel {{.*}} events; or merge both into one cooperative kernel; {{.*}} preload 'copy'
  // CHECK: note: no fix: the writer cannot go first, since this reads memory that is written by 'waiter'
  copy<<<1, 1>>>(m.other, m.out);
  copy<<<1, 1>>>(m.flag, m.other);
}

void through_the_host() {
  Buffers m;
  waiter<<<1, 1>>>(m.flag, m.out);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'waiter' spins on memory that the host writes only after the kernel has finished
  int result;
  cudaMemcpy(&result, m.out, sizeof(int), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: note: the host blocks here
  // CHECK: :[[@LINE-2]]:3: note: no fix: the writer cannot go first
  const int next = result - 4;
  cudaMemcpy(m.flag, &next, sizeof(int), cudaMemcpyHostToDevice);
}

void through_an_event() {
  Buffers m;
  cudaEvent_t done;
  cudaEventCreate(&done);
  waiter<<<1, 1, 0, m.a>>>(m.flag, m.out);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'waiter'
  // CHECK: note: 'store' is launched later; it is queued behind 'waiter'
  // CHECK: :[[@LINE+1]]:3: note: no fix: {{.*}} is ordered by an event after 'waiter'
  cudaEventRecord(done, m.a);
  cudaStreamWaitEvent(m.b, done);
  store<<<1, 1, 0, m.b>>>(m.flag, 1);
}

void needs_the_synchronisation() {
  Buffers m;
  cudaDeviceSynchronize();
  store<<<1, 1, 0, m.a>>>(m.other, 1);
  waiter<<<1, 1, 0, m.a>>>(m.flag, m.out);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'waiter'
  // CHECK: note: no fix: with the writer first, this would no longer wait
  cudaStreamSynchronize(m.a);
  copy<<<1, 1, 0, m.b>>>(m.flag, m.other);
}

__global__ void until_changed(volatile int *flag) {
  const int before = *flag;
  while (*flag == before) {}
}

void waits_for_a_change() {
  Buffers m;
  until_changed<<<1, 1>>>(m.flag);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'until_changed'
  // CHECK: note: no fix: {{.*}} overwrites memory that is read by 'until_changed'
  store<<<1, 1>>>(m.flag, 1);
}

__global__ void pulse(volatile int *flag) {
  *flag = 1;
  __nanosleep(1000);
  *flag = 0;
}

void value_does_not_last() {
  Buffers m;
  waiter<<<1, 1, 0, m.a>>>(m.flag, m.out);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'waiter'
  // CHECK: note: no fix: this write changes the value again
  pulse<<<1, 1, 0, m.b>>>(m.flag);
}

void in_the_next_round() {
  Buffers m;
  for (int round = 0; round < 2; ++round) {
    if (round > 0) store<<<1, 1>>>(m.flag, 1);
    waiter<<<1, 1>>>(m.flag, m.out);
    // CHECK: :[[@LINE-1]]:5: warning: kernel 'waiter'
    // CHECK: note: no fix: the launch and the write are not separate statements of one block
  }
}

void hides_a_name(int value) {
  Buffers m;
  {
    waiter<<<1, value>>>(m.flag, m.out);
    // CHECK: :[[@LINE-1]]:5: warning: kernel 'waiter'
    // CHECK: note: no fix: moved up with the writer, 'value' would hide another name
    int value = 1;
    store<<<1, 1>>>(m.flag, value);
  }
}

#define BOTH(m) waiter<<<1, 1>>>(m.flag, m.out); store<<<1, 1>>>(m.flag, 1)
void in_a_macro() {
  Buffers m;
  BOTH(m);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'waiter'
  // CHECK: note: no fix: this statement is part of a macro
}

void elsewhere();
void across_unknown_code(bool skip) {
  Buffers m;
  waiter<<<1, 1>>>(m.flag, m.out);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'waiter'
  // CHECK: note: unsafe fix: launch 'store' first{{.*}}'elsewhere'{{.*}}no early exit
  elsewhere();
  if (skip) return;
  store<<<1, 1>>>(m.flag, 1);
}

// None of the following is reported.

void either_one(bool first) {
  Buffers m;
  if (first) {
    waiter<<<1, 1>>>(m.flag, m.out);
    return;
  }
  store<<<1, 1>>>(m.flag, 1);
}

void preloaded() {
  Buffers m;
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, store);
  waiter<<<1, 1, 0, m.a>>>(m.flag, m.out);
  store<<<1, 1, 0, m.b>>>(m.flag, 1);
}

void on_two_devices() {
  Buffers m;
  waiter<<<1, 1>>>(m.flag, m.out);
  cudaSetDevice(1);
  store<<<1, 1>>>(m.flag, 1);
}

void hand_over(int *flag);
void shared_with_unknown_code() {
  Buffers m;
  hand_over(m.flag);
  cudaMemset(m.flag, 0, sizeof(int));
  waiter<<<1, 1>>>(m.flag, m.out);
  store<<<1, 1>>>(m.flag, 1);
}

void captured(cudaGraph_t *graph) {
  Buffers m;
  cudaStreamBeginCapture(m.a, cudaStreamCaptureModeGlobal);
  waiter<<<1, 1, 0, m.a>>>(m.flag, m.out);
  cudaStreamEndCapture(m.a, graph);
  store<<<1, 1>>>(m.flag, 1);
}

__global__ void take_turns(int *next, int *turn) {
  const int ticket = atomicAdd(next, 1);
  while (atomicAdd(turn, 0) != ticket) {}
  atomicAdd(turn, 1);
}

void ticket_lock() {
  Buffers m;
  take_turns<<<4, 1>>>(m.other, m.flag);
  store<<<1, 1>>>(m.flag, 9);
}

void writer_first_in_each_round(int rounds) {
  Buffers m;
  for (int round = 0; round < rounds; ++round) {
    cudaMemset(m.flag, 0, sizeof(int));
    store<<<1, 1>>>(m.flag, 1);
    waiter<<<1, 1>>>(m.flag, m.out);
  }
}
