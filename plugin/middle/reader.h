/* Translates a marked loop, and the functions that it calls, from GIMPLE into AIR.

   It reads GIMPLE as lowering leaves it, before any optimisation, so every -O level gives the same
   loops. The translation is naive on purpose: each variable is a private region, each use a load,
   and each call a copy of the callee's blocks. codegen/passes makes SSA form of that.

   An integer narrower than its AIR type is always kept extended, by its own signedness. */
#ifndef ACCEL_PLUGIN_MIDDLE_READER_H
#define ACCEL_PLUGIN_MIDDLE_READER_H

#include "plugin/middle/captures.h"
#include "plugin/middle/parts.h"

namespace accel
{

/* Where an object lies. */
struct place {
    air_value *pointer;
    unsigned first_bit; /* below 8 */
    unsigned bits;      /* of a scalar */
    unsigned alignment; /* of the pointer, in bytes */
    const char *name;
    tree element = NULL_TREE; /* what really lies there, if it is accessed as mere bytes */
};

struct loaded_part {
    part where;
    air_value *value;
};

/* x + iy */
struct complex_value {
    air_value *x, *y;
};

/* Adds both parts of an `enum complex_function`. */
complex_value apply_complex(air_builder *builder, unsigned function, unsigned flags,
                            const std::vector<air_value *> &operands);

/* One activation of a function: the loop's own, or a call that is copied in. */
struct frame {
    function *source = nullptr;
    frame *caller = nullptr;
    gcall *call_statement = nullptr;
    air_position call = 0;
    std::map<tree, air_value *> variables;
    std::map<basic_block, air_block *> blocks;
    air_block *start = nullptr;        /* where its variables are forgotten */
    air_block *continuation = nullptr; /* where `return` goes */
    air_value *returned = nullptr;     /* the region for its result */
};

/* A statement, in the activation that the call at some position began. The loop's own is 0. */
struct origin {
    gimple *statement;
    air_position call;
};

struct routine_call;
struct byte_range;
struct call_effect;
enum class call_kind;

/* For a call of nexttoward that needs no `long double`, its direction; otherwise null. */
tree plain_direction(const gimple *statement);
/* Whether a statement only converts such a direction. */
bool widens_direction(gimple *statement);

/* Whether a reference may alias anything. GCC turns a small memcpy into such assignments. */
bool is_bytes_reference(tree reference);

/* Whether it is arithmetic and devices lack it, and how to tell the user so. */
bool is_host_type(tree type);
const char *lack_of(tree type);
/* Whether it is a 128-bit or vector value that can pass through as bytes, as GCC makes one do for
   a memcpy. */
bool is_wide_copy(tree source);

class reader
{
public:
    reader(const marked_loop &loop, captures &captured, air_function *function);

    /* Fills the function. After a refusal it holds nothing of use. */
    void read();
    /* The same for the current function as a routine, given a loop that has no blocks. */
    void read_routine();
    /* The same for an unmarked loop, as analyse_host_loop wants it. */
    void read_unmarked();
    /* Whether that loop has a call of this kind that AIR does not show in full. */
    bool calls(call_kind kind) const
    {
        return m_call_kinds.count(kind);
    }
    const refusal *refused() const;
    /* After analysis: the scalars from outside whose private copies it found atomics on. */
    std::vector<tree> atomically_updated() const;
    location_t location_of(air_position position) const;
    const std::map<air_position, origin> &origins() const
    {
        return m_origins;
    }

private:
    /* reader.cc: the loop as a whole */
    void refuse(const std::string &text);
    void move_to(location_t location);
    const char *keep(const std::string &text);
    air_value *constant(air_type type, int64_t number);
    void read_clauses();
    void read_yields();

    /* read-variables.cc */
    air_value *new_region(tree type, const std::string &name);
    air_value *parameter(const capture &captured);
    air_value *object_address(tree object);
    void fill_from_slot(const capture &scalar);
    air_value *captured_region(const capture &captured);
    air_value *region_of(tree variable);
    bool is_usable(tree variable);
    bool is_only_named(tree reference);
    void note_assignment(tree target);

    /* read-memory.cc */
    place locate(tree reference);
    place whole_region(air_value *region, tree type);
    place place_within(const place &whole, unsigned offset, tree type);
    air_value *load_bytes(const place &from, air_type type, unsigned offset, unsigned bytes);
    void store_bytes(const place &to, unsigned offset, unsigned bytes, air_value *value);
    air_value *load(const place &from, tree type);
    void store(const place &to, tree type, air_value *value);
    void store_bits(const place &to, air_value *value);
    air_block *new_block();
    void repeat(air_value *count, const std::function<void(air_value *)> &body);
    void copy_in_loop(const place &to, const place *from, int64_t size);
    void copy(const place &to, const place *from, tree type);
    void assign(const place &to, tree type, tree source);

    /* read-values.cc */
    air_type type_of(tree type);
    air_value *normalised(tree type, air_value *value);
    air_value *value_of(tree expression);
    air_value *assigned_value(const gassign *statement);
    air_value *converted(tree to, tree from, air_value *value);
    air_value *operate(tree_code code, tree type, tree first, tree second, tree third);
    air_value *integer_unary(tree_code code, tree type, air_value *operand);
    air_value *integer_binary(tree_code code, tree type, air_value *left, air_value *right);
    air_value *rotated(tree_code code, tree type, air_value *left, air_value *right);
    bool must_fit(tree type) const;
    unsigned contraction() const;
    unsigned host_fusion(air_type type) const;
    unsigned regrouping() const;
    air_value *float_operation(tree_code code, air_value *left, air_value *right);
    air_value *comparison(tree_code code, tree first, tree second);
    air_value *float_comparison(tree_code code, air_value *left, air_value *right);
    air_value *unhandled(tree_code code, air_type type);

    /* read-complex.cc */
    air_value *product_sum(tree_code code, air_value *first, air_value *first_factor,
                           air_value *second, air_value *second_factor);
    complex_value plain_quotient(complex_value z, complex_value w);
    complex_value quotient_by_slope(complex_value z, complex_value w);
    complex_value complex_binary(tree_code code, complex_value z, complex_value w);
    complex_value complex_operation(tree expression);
    complex_value complex_value_of(tree expression);
    void store_complex(const place &to, tree type, complex_value value);
    air_value *complex_comparison(tree_code code, tree first, tree second);

    /* read-statements.cc */
    air_block *block_for(basic_block block);
    void read_block(basic_block block);
    void enter_statement(gimple *statement);
    void read_statement(gimple *statement);
    void read_assignment(gassign *statement);
    void avoid(gcall *dead_end, air_value *is_avoided);
    void leave_if(air_value *condition, basic_block target);
    void read_test(gcond *test);
    void read_dead_end(gcall *dead_end);
    void read_switch(gswitch *statement);
    void read_ending(basic_block block);
    void read_marker(gcall *marker);
    void note_finite_math();

    /* read-library.cc. The first two return whether AIR can express the call. */
    bool read_library_call(gcall *call, const std::string &name);
    bool read_math_call(gcall *call, const std::string &name);
    std::vector<air_value *> math_operands(gcall *call, const std::string &signature);
    bool read_division(gcall *call);
    air_value *plain_function(gcall *call, const std::string &name);
    void store_result(tree target, air_value *value);

    /* read-next-toward.cc. The second operand of nextafter that gives the same. */
    air_value *aim_toward(tree from, tree direction);

    /* read-bits.cc. Null for any other function. */
    air_value *bit_function(gcall *call, const std::string &name);

    /* read-routines.cc */
    air_value *lend(const place &start, tree type);
    void take_back(air_value *loan);
    place fresh_copy(tree type, const std::string &name);
    tree outer_scalar_at(tree argument);
    air_value *lend_scalar(tree variable, routine_call &made);
    air_value *routine_argument(tree argument, tree type);
    void lend_arguments(gcall *call, routine_call &made);
    unsigned import_slot(gcall *call, const std::string &name);
    void read_routine_call(gcall *call, const std::string &name);
    tree variable_in(air_value *region, tree type);
    tree routine_parameter(tree type, const std::string &name, bool is_written,
                           std::vector<air_value *> &params);

    /* read-stack.cc. Returns whether the call takes memory from the stack or gives it back. */
    bool read_stack_call(gcall *call);
    void read_allocation(gcall *call);

    /* read-internal.cc */
    void read_contraction(gcall *call);
    void read_default_value(gcall *call);
    void read_internal_call(gcall *call);

    /* read-overflow.cc. Returns whether an internal call is one of these tests. */
    bool read_overflow_test(gcall *call);

    /* read-bytes.cc */
    place pointed_at(tree pointer, air_value *offset);
    place seen_through(place where, tree reference);
    std::vector<loaded_part> load_parts(const place &from, unsigned size);
    air_value *regrouped(const part &wanted, const std::vector<loaded_part> &parts);
    void store_parts(const place &to, unsigned size, const std::vector<loaded_part> &parts);
    bool copy_parts(const place &to, const place &from, int64_t size);
    bool fill_parts(const place &to, air_value *byte, int64_t size);
    air_value *repeated_byte(tree type, air_value *byte);

    /* read-strings.cc. The last gives null for any other function. */
    bool transfer_parts(tree to, tree from, tree size);
    void transfer_word(tree to, tree from, air_value *offset, unsigned bytes);
    air_value *word_count(tree size, unsigned word);
    unsigned common_alignment(tree to, tree from);
    void transfer(tree to, tree from, tree size);
    void transfer_overlapping(tree to, tree from, tree size);
    void leave_if(air_value *condition, air_block *after);
    air_value *scan_bytes(tree first, tree second, tree limit, bool ends_at_zero);
    air_value *string_function(gcall *call, const std::string &name);

    /* read-host.cc. Two of these return whether the statement is of their kind. */
    void keep_on_host(const std::string &cause);
    air_value *opaque(const std::vector<air_value *> &inputs);
    air_value *digest_of(tree operand);
    void store_opaque(const place &to, tree type, const std::vector<air_value *> &inputs);
    bool read_host_computation(gimple *statement);
    bool read_heap_call(gcall *call, const std::string &name);
    void read_recursion(gcall *call, frame &active, const std::string &name);
    void forget_frame(const frame &finished);
    void pass_own_arguments(gcall *call, frame &active);

    /* read-atomics.cc. The first two return whether the call is of that kind. */
    bool read_atomic_call(gcall *call, const std::string &name);
    bool read_atomic_aid(gcall *call, const std::string &name);
    void apply_fences();

    /* read-unmarked.cc. The last returns false for a call that is to be copied in. */
    void touch_string(tree address);
    void touch_range(const byte_range &range);
    void read_effect(gcall *call, const call_effect &effect);
    bool read_unmarked_call(gcall *call, const std::string &name);

    /* read-calls.cc */
    void read_call(gcall *call);
    bool can_copy_in(gcall *call, tree callee, const std::string &name);
    void pass_arguments(gcall *call, frame &callee);
    void copy_in(gcall *call, function *source);

    const marked_loop &m_loop;
    captures &m_captured;
    air_function *m_function;
    air_builder m_builder, m_prologue;
    frame m_root, *m_frame = &m_root;
    std::map<tree, air_value *> m_objects, m_flags;
    std::vector<location_t> m_locations;
    std::map<air_position, origin> m_origins;
    std::unique_ptr<refusal> m_refused;
    std::set<call_kind> m_call_kinds;
    air_value *m_host_cause = nullptr, *m_own_mark = nullptr;
    bool m_has_finite_math = false, m_minds_nans = false; /* the loop or any callee */
    bool m_has_recursion = false;
    bool m_has_fence = false;
    bool m_reads_clause = false; /* temporaries then stand for what they were computed from */
};

} // namespace accel

#endif
