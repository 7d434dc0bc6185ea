/* The beginning of a Call, its errors, and polling for interrupts. */
#include "base/call.h"
#include "base/host.h"

void call_begin(Call *call, void *host, const struct Kernel *kernel) {
  call->host = host;
  call->kernel = kernel;
  call->output = NULL;
  call->progress = NULL;
  call->blocks = NULL;
  call->work_until_poll = WORK_BETWEEN_POLLS;
  call->work_until_progress = WORK_BETWEEN_REPORTS;
  call->scratch_used = 0;
  call->fault = FAULT_NONE;
#ifdef DUNGEON_STRESS
  call->polls = 0;
#endif
}

void call_pause(Call *call) {
  if (call->progress) host_end_progress(call);
}

void call_set_fault(Call *call, Fault fault) {
  if (call->fault == FAULT_NONE) call->fault = fault;
}

bool call_forgive(Call *call) {
  if (call->fault == FAULT_INPUT) call->fault = FAULT_NONE;
  return call->fault == FAULT_NONE;
}

void call_describe(Call *call, const char *format, ...) {
  if (call->fault != FAULT_NONE) return;
  call->fault = FAULT_INPUT;
  va_list arguments;
  va_start(arguments, format);
  host_format(call->message, sizeof call->message, format, arguments);
  va_end(arguments);
}

void call_locate(Call *call, const char *format, ...) {
  if (call->fault != FAULT_INPUT) return;
  char message[sizeof call->message];
  memcpy(message, call->message, sizeof message);
  va_list arguments;
  va_start(arguments, format);
  host_format(call->message, sizeof call->message, format, arguments);
  va_end(arguments);
  int used = (int)strlen(call->message);
  format_text(call->message + used, (int)sizeof message - used, ": %s", message);
}

/* Test builds poll at every opportunity, so that each can be made to fail. Long work would then
** spend most of its time in the host, so after the first polls they ask it only now and then. */
static bool asks_host(Call *call) {
#ifdef DUNGEON_STRESS
  return ++call->polls < 10000 || call->polls % 256 == 0;
#else
  (void)call;
  return true;
#endif
}

bool call_poll(Call *call) {
  if (asks_host(call)) call_set_fault(call, host_poll(call));
  call->work_until_progress -= WORK_BETWEEN_POLLS - call->work_until_poll;
  if (call->fault == FAULT_NONE && call->work_until_progress < 0) {
    call->work_until_progress = WORK_BETWEEN_REPORTS;
    call_set_fault(call, host_report_progress(call));
  }
  call->work_until_poll = call->fault == FAULT_NONE ? WORK_BETWEEN_POLLS : -1;
  return call->fault == FAULT_NONE;
}
