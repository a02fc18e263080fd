//! A method for each instruction. [`Op`] says what they mean.

use crate::{
    Arithmetic, Builder, Comparison, FieldId, FunctionId, GlobalId, MAX_ARGUMENTS, MapId, Op,
    QueueId, RecordId, Type, Value,
};

/// Methods that give a value: `name(ids; arguments) = op;`.
macro_rules! expressions {
    ($($name:ident($($id:ident: $kind:ty)?; $($arg:ident),*) = $op:expr;)*) => {$(
        pub fn $name(&self $(, $id: $kind)? $(, $arg: impl Into<Value>)*) -> Value {
            self.emit($op, &[$($arg.into()),*])
        }
    )*};
}

/// Methods that give nothing, in the same form.
macro_rules! effects {
    ($($name:ident($($id:ident: $kind:ty)?; $($arg:ident),*) = $op:expr;)*) => {$(
        pub fn $name(&self $(, $id: $kind)? $(, $arg: impl Into<Value>)*) {
            self.emit($op, &[$($arg.into()),*]);
        }
    )*};
}

impl Builder<'_> {
    expressions! {
        cast(ty: Type; word) = Op::Cast(ty);
        add(; left, right) = Op::Arithmetic(Arithmetic::Add);
        sub(; left, right) = Op::Arithmetic(Arithmetic::Subtract);
        mul(; left, right) = Op::Arithmetic(Arithmetic::Multiply);
        div(; left, right) = Op::Arithmetic(Arithmetic::Divide);
        rem(; left, right) = Op::Arithmetic(Arithmetic::Remainder);
        add32(; left, right) = Op::Arithmetic(Arithmetic::Add32);
        sub32(; left, right) = Op::Arithmetic(Arithmetic::Subtract32);
        mul32(; left, right) = Op::Arithmetic(Arithmetic::Multiply32);
        min(; left, right) = Op::Arithmetic(Arithmetic::Min);
        max(; left, right) = Op::Arithmetic(Arithmetic::Max);
        and(; left, right) = Op::Arithmetic(Arithmetic::And);
        or(; left, right) = Op::Arithmetic(Arithmetic::Or);
        xor(; left, right) = Op::Arithmetic(Arithmetic::Xor);
        shl(; left, right) = Op::Arithmetic(Arithmetic::ShiftLeft);
        shr(; left, right) = Op::Arithmetic(Arithmetic::ShiftRight);
        eq(; left, right) = Op::Compare(Comparison::Equal);
        ne(; left, right) = Op::Compare(Comparison::NotEqual);
        lt(; left, right) = Op::Compare(Comparison::Less);
        le(; left, right) = Op::Compare(Comparison::LessOrEqual);
        gt(; left, right) = Op::Compare(Comparison::Greater);
        ge(; left, right) = Op::Compare(Comparison::GreaterOrEqual);
        int_to_float(; int) = Op::IntToFloat;
        float_to_int(; float) = Op::FloatToInt;
        random(; bound) = Op::Random;

        text_is_set(; text) = Op::TextIsSet;
        text_is_number(; text) = Op::TextIsNumber;
        text_to_int(; text) = Op::TextToInt;
        text_to_natural(; text) = Op::TextToNatural;
        text_length(; text) = Op::TextLength;
        text_byte(; text, index) = Op::TextByte;
        text_slice(; text, start, end) = Op::TextSlice;
        text_equal_folded(; left, right) = Op::TextEqualFolded;

        get(global: GlobalId;) = Op::GetGlobal(global);
        map_get(map: MapId; key) = Op::MapGet(map);
        new_record(record: RecordId;) = Op::New(record);
        field(field: FieldId; record) = Op::GetField(field);
        is_alive(; handle) = Op::IsAlive;

        list_length(; list) = Op::ListLength;
        list_get(; list, index) = Op::ListGet;
        list_find(; list, item) = Op::ListFind;

        is_busy(; record) = Op::IsBusy;
        is_kept(; trigger) = Op::IsKept;
        say(; trigger, clause) = Op::Say;
        clock(queue: QueueId;) = Op::Clock(queue);
        turn(queue: QueueId; key) = Op::Turn(queue);
    }

    effects! {
        set(global: GlobalId; value) = Op::SetGlobal(global);
        map_set(map: MapId; key, value) = Op::MapSet(map);
        map_keys(map: MapId; list) = Op::MapKeys(map);
        set_field(field: FieldId; record, value) = Op::SetField(field);
        kill(; handle) = Op::Kill;

        list_set(; list, index, item) = Op::ListSet;
        list_remove(; list, index) = Op::ListRemove;
        list_push(; list, item) = Op::ListPush;
        list_truncate(; list, length) = Op::ListTruncate;

        sleep(queue: QueueId; time, key) = Op::Sleep(queue);
        alarm(; record, time) = Op::Alarm;
        rekey(; record, key) = Op::Rekey;
        stop(; record) = Op::Stop;
        drain(queue: QueueId; time) = Op::Drain(queue);
        fault(; message) = Op::Fault;
    }

    /// Whether a word is zero: false, empty or null.
    pub fn not(&self, word: impl Into<Value>) -> Value {
        self.eq(word, 0)
    }

    /// The members of a set that are not in `others`.
    pub fn without(&self, set: Value, others: Value) -> Value {
        self.xor(set, self.and(set, others))
    }

    /// Takes a type from [`list_of`](crate::ModuleBuilder::list_of).
    pub fn new_list(&self, ty: Type) -> Value {
        let Type::List(list) = ty else { panic!("{ty:?} is not a list") };
        self.emit(Op::NewList(list), &[])
    }

    /// Joins any number of parts. One int gives that number as text, without formatting it.
    pub fn concat(&self, parts: &[Value]) -> Value {
        if parts.len() <= MAX_ARGUMENTS {
            return self.emit(Op::Concat, parts);
        }
        let joined: Vec<_> = parts.chunks(MAX_ARGUMENTS).map(|chunk| self.concat(chunk)).collect();
        self.concat(&joined)
    }

    pub fn call(&self, function: FunctionId, args: &[Value]) -> Value {
        self.call_at(self.owner.address(function), args)
    }

    pub fn call_at(&self, function: impl Into<Value>, args: &[Value]) -> Value {
        self.emit_after(Op::Call, Some(function.into()), args)
    }

    /// The first of `args` is the task's record.
    pub fn start(&self, function: impl Into<Value>, args: &[Value]) {
        self.emit_after(Op::Start, Some(function.into()), args);
    }

    /// Calls the interface's query, action or library function `name`.
    pub fn host(&self, name: &str, args: &[Value]) -> Value {
        self.emit(Op::Import(self.owner.import(name)), args)
    }

    /// Adds a sentence to a trigger's story. Each `{}` in it shows the next of `args`.
    pub fn tell(&self, trigger: impl Into<Value>, sentence: &str, args: &[Value]) {
        if self.has_probes() {
            let parts = [&[self.text(sentence)], args].concat();
            self.emit_after(Op::Tell, Some(trigger.into()), &parts);
        }
    }

    /// Has an observed run show `error` as a script error, if a text or an entity is empty.
    pub fn log_if_empty(&self, trigger: impl Into<Value>, needed: Value, error: &[u8]) {
        let parts = [self.text([b"{if empty}", error].concat()), needed];
        self.emit_after(Op::Tell, Some(trigger.into()), &parts);
    }
}
