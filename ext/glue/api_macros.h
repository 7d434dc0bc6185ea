/*
** Headers that define SQLITE_OMIT_LOAD_EXTENSION, as Apple's are reported to, leave out the macros
** that lead to the table of routines. Calls would then bind to whichever SQLite the linker finds,
** which need not be the host. So here is one for each routine in use; `make platforms` finds a gap.
*/
#ifndef DUNGEON_GLUE_API_MACROS_H
#define DUNGEON_GLUE_API_MACROS_H

#undef SQLITE_EXTENSION_INIT1
#undef SQLITE_EXTENSION_INIT2
#undef SQLITE_EXTENSION_INIT3
#define SQLITE_EXTENSION_INIT1 const sqlite3_api_routines *sqlite3_api = 0;
#define SQLITE_EXTENSION_INIT2(api) sqlite3_api = api;
#define SQLITE_EXTENSION_INIT3 extern const sqlite3_api_routines *sqlite3_api;
#define sqlite3_aggregate_context sqlite3_api->aggregate_context
#define sqlite3_create_function_v2 sqlite3_api->create_function_v2
#define sqlite3_create_module_v2 sqlite3_api->create_module_v2
#define sqlite3_declare_vtab sqlite3_api->declare_vtab
#define sqlite3_errstr sqlite3_api->errstr
#define sqlite3_finalize sqlite3_api->finalize
#define sqlite3_free sqlite3_api->free
#define sqlite3_get_auxdata sqlite3_api->get_auxdata
#define sqlite3_is_interrupted sqlite3_api->is_interrupted
#define sqlite3_libversion sqlite3_api->libversion
#define sqlite3_libversion_number sqlite3_api->libversion_number
#define sqlite3_limit sqlite3_api->limit
#define sqlite3_malloc sqlite3_api->malloc
#define sqlite3_mprintf sqlite3_api->mprintf
#define sqlite3_prepare_v2 sqlite3_api->prepare_v2
#define sqlite3_randomness sqlite3_api->randomness
#define sqlite3_realloc64 sqlite3_api->realloc64
#define sqlite3_reset sqlite3_api->reset
#define sqlite3_result_blob sqlite3_api->result_blob
#define sqlite3_result_error sqlite3_api->result_error
#define sqlite3_result_error_code sqlite3_api->result_error_code
#define sqlite3_result_error_nomem sqlite3_api->result_error_nomem
#define sqlite3_result_int64 sqlite3_api->result_int64
#define sqlite3_result_subtype sqlite3_api->result_subtype
#define sqlite3_result_text sqlite3_api->result_text
#define sqlite3_result_text64 sqlite3_api->result_text64
#define sqlite3_result_value sqlite3_api->result_value
#define sqlite3_set_auxdata sqlite3_api->set_auxdata
#define sqlite3_snprintf sqlite3_api->xsnprintf
#define sqlite3_step sqlite3_api->step
#define sqlite3_str_append sqlite3_api->str_append
#define sqlite3_str_errcode sqlite3_api->str_errcode
#define sqlite3_str_finish sqlite3_api->str_finish
#define sqlite3_str_length sqlite3_api->str_length
#define sqlite3_str_new sqlite3_api->str_new
#define sqlite3_str_vappendf sqlite3_api->str_vappendf
#define sqlite3_user_data sqlite3_api->user_data
#define sqlite3_value_blob sqlite3_api->value_blob
#define sqlite3_value_bytes sqlite3_api->value_bytes
#define sqlite3_value_double sqlite3_api->value_double
#define sqlite3_value_dup sqlite3_api->value_dup
#define sqlite3_value_encoding sqlite3_api->value_encoding
#define sqlite3_value_free sqlite3_api->value_free
#define sqlite3_value_int64 sqlite3_api->value_int64
#define sqlite3_value_numeric_type sqlite3_api->value_numeric_type
#define sqlite3_value_text sqlite3_api->value_text
#define sqlite3_value_type sqlite3_api->value_type
#define sqlite3_vsnprintf sqlite3_api->xvsnprintf
#define sqlite3_vtab_collation sqlite3_api->vtab_collation
#define sqlite3_vtab_config sqlite3_api->vtab_config

#endif
